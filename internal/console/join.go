package console

import (
	"net/netip"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// joinPage shows the room how to join.
type joinPage struct {
	now                             *snapshot
	sshPort, racketPort, racketGame string
	hasPassword, lightTerminal      bool
	globalHints                     []game.Control

	// skipped counts the addresses that the teacher has passed over.
	skipped int
	// inverted is for a terminal without colours whose background was guessed wrongly.
	inverted bool

	// code is the QR code of url, which takes too long to make for every frame.
	url  string
	code picture
}

func (p *joinPage) commands() ui.Commands {
	return ui.Commands{
		ui.Bind("a", "next address", "show the next address, if the room cannot reach this one", func() { p.skipped++ }),
		ui.Bind("i", "invert code", "invert the QR code, if it is not dark on light", func() { p.inverted = !p.inverted }),
	}
}

func (p *joinPage) Handle(event display.Event) bool { return p.commands().Handle(event) }

func (p *joinPage) Controls() []game.Control {
	if len(p.now.addresses) > 1 {
		return slices.Concat(p.commands().Hints()[:1], p.globalHints)
	}
	return p.globalHints
}

func (p *joinPage) Draw(f *ui.Frame, r ui.Rect) {
	if len(p.now.addresses) == 0 {
		f.Notice(r, "This machine has no address. Check the cable or the Wi-Fi.", ui.Warning)
		return
	}
	address := p.now.addresses[p.skipped%len(p.now.addresses)]
	if url := address.Page("/"); url != p.url {
		p.url, p.code = url, qrCode(url)
	}
	// The code is as large as possible, but leaves rows for the address and columns for text.
	const addressRows, wordColumns = 4, 44
	codeWidth, codeHeight, codeScale, fits := 0, 0, scale{}, false
	if p.code != nil {
		codeScale, fits = p.code.largest(ui.Rect{W: r.W - wordColumns, H: r.H - addressRows}, f.ASCII)
		codeWidth, codeHeight = p.code.size(codeScale)
	}
	top, rest := r.CutTop(max(addressRows, min(r.H-codeHeight, r.H/3)))
	drawAddress(f, top, address.HostPort())

	lines := p.ways(address)
	if !fits {
		lines = append(lines, ui.Styled("Enlarge the window for a QR code.", ui.Faint))
	}
	code, words := rest.Centre(codeWidth+72, max(codeHeight, len(lines)+6)).Inset(1, 0).CutLeft(codeWidth)
	if fits {
		p.drawCode(f, code, codeScale)
	}
	_, words = words.CutLeft(2)
	p.drawNames(f, f.Lines(words, lines))
}

// drawAddress writes the address as large as it fits.
func drawAddress(f *ui.Frame, r ui.Rect, address string) {
	large := largeText(address)
	if large != nil {
		s, fits := large.largest(r.Inset(1, r.H/6), f.ASCII)
		if !fits {
			s = scale{1, 2} // narrow, which is all that ASCII has room for
		}
		if width, height := large.size(s); width <= r.W && height <= r.H {
			// A spare row goes above, since the type's last row is half empty.
			at := r.Centre(width, height)
			at.Y += (r.H - height) % 2
			ink := game.Cyan
			if f.Theme == game.Light {
				ink = game.Blue // cyan on white is too pale for the back row
			}
			large.draw(f, at, s, ink, game.Default)
			return
		}
	}
	f.Notice(r, address, ui.Accent)
}

// drawCode paints dark on light, which is the only way round that every phone reads.
func (p *joinPage) drawCode(f *ui.Frame, r ui.Rect, s scale) {
	code := p.code
	// Without colours we draw in the terminal's text colour, which is usually light.
	if lightInk := f.Theme == game.Monochrome && !p.lightTerminal; lightInk != p.inverted {
		code = code.negative()
	}
	code.draw(f, r, s, game.Black, game.White)
}

// ways explains how to join by each door that is open.
func (p *joinPage) ways(address link.Address) []ui.Line {
	var lines []ui.Line
	way := func(name, note, how string) {
		lines = append(lines, ui.Styled(name+" ", ui.Accent).Add(note, ui.Faint), ui.Styled("  ", ui.Plain).Add(how, ui.Strong))
	}
	way("Phone or browser", "scan the code, or open", address.Page("/"))
	way("Terminal", "choose Join in the menu, or run", "world "+address.String())
	if p.sshPort != "" {
		way("SSH", "with your own name", "ssh -p "+p.sshPort+" NAME@"+address.Host)
	}
	if p.racketPort != "" {
		note := "to play " + p.racketGame
		if p.hasPassword {
			note += ", with no password"
		}
		way("Racket", note, `[register "`+address.Host+`"] [port `+p.racketPort+`]`)
	}
	lines = append(lines, nil)
	warn := func(applies bool, text string) {
		if applies {
			lines = append(lines, ui.Styled(text, ui.Warning))
		}
	}
	ip, _ := netip.ParseAddr(address.Host)
	warn(ip.IsLoopback(), "Only this machine can reach this address.")
	warn(p.hasPassword, "Ask the teacher for the password.")
	warn(p.now.registrationClosed, "Registration is closed to new players.")
	return lines
}

// drawNames lets each student see that they are in. The newest come first.
func (p *joinPage) drawNames(f *ui.Frame, r ui.Rect) {
	if len(p.now.players) == 0 {
		f.Paragraph(r, "Nobody is here yet.", ui.Faint)
		return
	}
	r = f.Paragraph(r, ui.Count(len(p.now.players), "player")+" here", game.Style{FG: game.Green, Bold: true})
	c, x, y := f.In(r), 0, 0
	for _, player := range slices.Backward(p.now.players) {
		if x > 0 && x+game.Width(player.Name) > r.W {
			x, y = 0, y+1
		}
		if y >= r.H {
			return
		}
		x = c.Text(x, y, player.Name, ui.NameStyle(player.Name)) + 2
	}
}
