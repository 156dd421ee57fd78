package sprites

import (
	"image"
	"image/color"
	"strings"
)

// The built-in sheets, for a small terminal and a large one.
var (
	Small = paint(smallArt)
	Large = paint(largeArt)
)

// paints gives each letter of the art its colour. A dot is transparent.
var paints = map[rune]uint32{
	'k': 0x101014, 'f': 0x2c2a36, 'F': 0x353342, 'h': 0x30261e, 'H': 0x3d3026, 'x': 0x3c1e1e, 'X': 0x52281f,
	'b': 0x4560a8, 'B': 0x6482cc, 'd': 0x2a3a6e, 'a': 0x70768a, 'A': 0xb4bac8, 'w': 0xf4f4f0,
	'n': 0x6e421e, 'N': 0xb0733a, 'y': 0xd09a18, 'Y': 0xffdc46, 's': 0xf2c096, 'o': 0xf08a28,
	'r': 0x9c2028, 'R': 0xf0443c, 'p': 0xf08cb4, 'g': 0x1e8c3c, 'G': 0x50e66e, 'l': 0x9ab030,
	'c': 0x1e8496, 'C': 0x5adceb, 'm': 0x6e3296, 'M': 0xc86ef0,
}

// paint turns rows of letters into a sheet. It ignores spaces and empty lines.
func paint(art string) Sheet {
	pixels := strings.Join(strings.Fields(art), "")
	side := Smallest
	for Columns*Rows*side*side < len(pixels) {
		side++
	}
	width := Columns * side
	picture := image.NewNRGBA(image.Rect(0, 0, width, Rows*side))
	for i, letter := range pixels {
		if rgb, ok := paints[letter]; ok {
			picture.SetNRGBA(i%width, i/width, color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255})
		}
	}
	return Sheet{picture}
}

const smallArt = `
BBBd ffff hhhh xxxx AAAA .... nNNn n..n
bbbd fFff hhHh xXxx .Aa. .A.. NNNN n...
BdBB ffff hhhh xxxX .Aa. aa.A NNYN n...
bdbb ffff Hhhh xxxx aaaa aaaa NNNN n..n

yYYy aaaa wkkk .... .oo. .MM. CCC. .AA.
YkkY akak wwkk w.w. .oo. MkmM CCCC AkkA
YYkY aaaa AAAk A.A. oooo MmkM w... AAAA
yYYy akak aaaa RaRa ..Y. .MM. w... aaaa

.... .... NNNN .ww. ...w C..C .ss. .ss.
.Yw. YY.. nYYn .pp. ..C. CCCC GGGw cccA
YYYy YyYY NNNN pMpp yC.. .CC. gGG. cCC.
yYyy ...Y nnnn .MM. Ny.. .cc. G.G. c.c.

R..R .... l..l o... .p.N .MM. .NN. Y.YY
RRRR ..A. RllR Ro.o rrrw mYY. RNNR RRRR
wRRw pAAR .ll. oooo .r.N mmmy NNNN wRwR
RRRR .a.a r..r .N.N r.r. m.m. n..n r..r

YyYy .... l..l RooR ...o C..w ...Y ...w
y.y. .YY. .lg. oYoo .aN. .wC. ..YY .Rw.
YyYy YyyY lglg ooRo aaAa .Cw. yYYy RpR.
y.y. aaaa gggg RoYo .aa. w..C y..y RR..
`

const largeArt = `
BBBBBBBd ffffffff hhhhhhhh xxxxxxxx .AAAAAA. ........ nnnnnnnn nnnnnnnn
bbbbbbbd fFFfffff hhhhhHhh xxXxxxxx .aaaaaa. ........ nNNnNNNn nN.....n
bbbbbbbd fFFfffff hHhhhhhh xXXXxxxx ..AAaa.. ...AA... nNNnNNNn nN.....n
dddddddd ffffffff hhhhhhhh xxXxxxxx ..AAaa.. ..AAaa.. naaaaaan nN.....n
BBBdBBBB ffffffff hhhhhhHh xxxxxxxx ..AAaa.. ..aaaa.A nNNnNYNn nN.....n
bbbdbbbb fffffFff hhhHhhhh xxxxxXxx ..AAaa.. AA.kk.Aa nNNnNNNn nN.....n
bbbdbbbb ffffffff hhhhhhhh xxxxXXxx .AAAAAA. aaa.Aa.k naaaaaan nN.....n
dddddddd ffffffff Hhhhhhhh xxxxxxxx .aaaaaa. kkk.aak. nNNnNNNn n......n

nnnnnnnn aaaaaaaa AAAAAAAA ........ ...oo... ..MMMM.. .wCCC... ..AAAA..
nNNyyNNn akakakaa Awkkkkka .w...w.. ..oYoo.. .MmmmmM. .wCCCCC. .AAkAAa.
nNyNNyNn akakakaa Awwkkkka .A...A.. ..oYoo.. MmkkMmmM .wCCCCCC .AkkkAa.
nYYYYYYn aaaaaaaa AwwAkkka aRa.aRa. ..oooo.. MmkMkkmM .wCCC... .AAkAAa.
nYYkkYYn akakakaa AwwAAkka ...w...w .oooooo. MmkkwkmM .w...... .AAkAAa.
nYYYkYYn akakakaa AwwAAaka ...A...A oooooooo MmmkkmmM .w...... .AAAAAa.
nyyyyyyn akakakaa AwwAAaaa ..aRa.aR ...YY... .MmmmmM. .w...... .AAAAAa.
nNNnNNNn aaaaaaaa aaaaaaaa ........ ........ ..MMMM.. aaa..... gggggggg

........ ........ ........ ...NN... ......wC ........ ..AAA..w ..aaa..A
........ ........ .NNNNNN. ...ww... .....wC. CC.cc.CC ..Ass..w ..ass..A
...Yw... YYY..... NnnnnnnN ...AA... ....wC.. CCCCCCCC ..sss..w ..sss..A
..YYYy.. Y.YYYYYY yyyYYyyy ..wppp.. .y.wC... c.CwCC.c .GGGGG.y .CCCCC.n
..yyyYw. YYY..y.y NNNYyNNN .wppppM. ..yC.... ..CCCC.. gGGGGGGs cCCCCCCs
.YwYYYYy .....y.y NnnnnnnN .pppppM. ..Ny.... ..cCCc.. ggGyG... ccCnC...
YYYyyYyy ........ NNNNNNNN .MMMMMM. .N..y... ..CCCC.. ..G.G... ..C.C...
.yy..yy. ........ ........ ..MMMM.. N....... ........ .NN.NN.. .NN.NN..

.R....R. ........ ........ .o...... ..rr..N. ..MMM... ..NNN.nn Y.Y..Y.Y
.RRRRRR. ........ l.lll.l. oo...... .rpp.w.N .MmmmM.. .NRNRNnn YYYYYYYY
RRwRRwRR ........ llRlRll. Roo....o .rpp.w.N .MYmYM.. .NwNwN.n .RYRRYR.
RRkRRkRR .....p.. ..lll... ooooooo. rrrrrwAA ..mmm.yy NNNNNNNn .RRRRRR.
RRRRRRRR ..AAAAA. .rrrrr.A w.ooooo. .rrr.w.N .MMMMMyY NNNNNNNN rRwkkwRr
RRwkkwRR pAAAAARA l.rrr.lA ..oNNNo. .rrr.w.N .MMMM.yy N.nnn... rrRRRRrr
.RRRRRR. p.aaaaAp ..l.l... ..o...o. .r.r..N. ..m.m... ..N.N... r.RRRR.r
.r.rr.r. .p.a.a.. .ll.ll.. .NN..NN. .n.n.... .mm..m.. .NN.NN.. .rr..rr.

YYYYYYYY ........ ...l.... RooooRRo .....oY. ...C.... ......Y. ......w.
ykykykyy ........ l..l..l. ooYYoooo ....N.o. ...w..C. .....YY. .....www
ykykykyy .YYYYYY. l.lg..l. oYYooRoo ..aaN... .CwwwC.. ....YYYy ...RRw..
YYYYYYYY .YyyyyY. glgg.lg. oooooRRo .aAaaa.. ...w.... w..YYYYy ..RpRR..
ykykykyy .YyyyyY. gglglggl oRRooooo aAwaaaa. ...C..w. yYYYYYYy .RppRRr.
ykykykyy .YYYYYY. .glggglg ooRooYYo aaaaaaa. .w...wCw .yYYyyYy .RRRRr..
YYYYYYYY .aaaaaa. lgggglgg ooooYYoo .aaaaa.. wCw...w. ..yy..y. .RRrr...
ykykykyy ........ gggggggg RoooooRR ..aaa... .w...... ........ ........
`
