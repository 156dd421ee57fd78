# Records the README's picture with VHS. From the top of the checkout: vhs docs/picture.tape
# The map and the dice are seeded. The computer players are not, so each recording differs a little.
# Then keep it under about 600 KB, with fewer frames and colours:
#   ffmpeg -i docs/picture.gif -vf "fps=1,split[a][b];[a]palettegen=96[p];[b][p]paletteuse=dither=none" small.gif
Output docs/picture.gif
Require go

# About 104 columns and 40 rows, which is enough for Ludo's large board.
Set FontFamily "DejaVu Sans Mono"
Set FontSize 13
Set Width 860
Set Height 650
Set Padding 0
Set Framerate 10
Set TypingSpeed 0
Set WaitTimeout 5m

Hide
Type "export T=$(mktemp -d) COLORTERM=truecolor UNIVERSE_DISCOVERY=off; trap 'rm -r $T' EXIT; go build -o $T ./cmd/world" Enter
Type "play() { XDG_DATA_HOME=$T XDG_CONFIG_HOME=$T $T/world --name $1 --game $2 $(printf -- '--set %s ' ${@:3}); }" Enter
# A map that scrolls makes a large file, so Ann stays in the hall. Each level ends after a minute.
Type "play Ann dungeon computers=9 length=short levels=2 health=30 seed=gate" Enter
Wait+Screen /Health/
Show
Sleep 3s

Hide
Wait+Screen /Level 2/
Type "e"
Show
Sleep 3s
Type "1"

# e strikes, and w steps out of the guardian's attack. t changes the tileset twice, to sprites.
Hide
Wait+Screen /Kill the guardian/
Type@300ms "aa"
Show
Type@700ms "eewe"
Type "tt"
Type@700ms "eeee"

Hide
Ctrl+C
Wait
Type "play Bob ludo computers=3 head-start=2 pace=400 seed=race" Enter
Enter@700ms 35
Show
Enter@700ms 10
Hide
Ctrl+C
