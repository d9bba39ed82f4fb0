#!/usr/bin/env bash
# Records the pictures in this folder from the real program.
# It needs vhs (with its ttyd, ffmpeg and Chromium) and the DejaVu Sans Mono font.
set -euo pipefail

pictures=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
(cd "$pictures/../.." && go build -o "$work/errant" .)
cd "$work"
export PATH="$work:$PATH" ERRANT_HOME="$work/home" COLORTERM=truecolor LANG=C.UTF-8
if [ "$(id -u)" = 0 ]; then export VHS_NO_SANDBOX=1; fi

# record WIDTH HEIGHT plays the tape on standard input, in a window of so many pixels.
record() {
	rm -rf "$ERRANT_HOME"
	cat >tape <<-END
		Output recording.gif
		Set FontFamily "DejaVu Sans Mono"
		Set FontSize 15
		Set LetterSpacing 0
		Set Width $1
		Set Height $2
		Set Padding 12
		Set Framerate 10
		Set TypingSpeed 90ms
		Hide
		$(cat)
	END
	vhs --quiet tape
}

# shrink INPUT OUTPUT [FILTER] keeps 128 colours, which is all that a terminal picture has.
shrink() {
	ffmpeg -loglevel error -y -i "$1" \
		-vf "${3:-null},split[a][b];[a]palettegen=max_colors=128[p];[b][p]paletteuse=dither=none" "$pictures/$2"
}

# still VARIANT THEME MOVES KEYS pictures a game against the computer, after some keys.
still() {
	printf '[Variant "%s"]\n[Black "Squire"]\n[BlackLevel "3"]\n[TimeControl "600+5"]\n\n%s *\n' "$1" "$3" >game.pgn
	record 1160 772 <<-END
		Type@0ms \`mkdir home; echo 'theme = "$2"' >home/settings.toml; errant resume game.pgn\`
		Enter
		Wait+Screen /Your move/
		$4
		Show
		Sleep 1s
		Screenshot still.png
		Sleep 500ms
	END
	shrink still.png "$1.png"
}

themes() {
	local count i
	count=$(find "$pictures/../../themes/builtin" -name '*.toml' | wc -l)
	{
		printf '%s\n' 'Type "errant" Enter' 'Wait+Screen /Settings/' 'Up 2' 'Enter 2'
		for ((i = 0; i < count; i++)); do
			printf 'Sleep 2s\nShow\nScreenshot theme%02d.png\nSleep 1s\nHide\nDown\n' "$i"
		done
	} | record 1240 930
	shrink theme%02d.png themes.png "crop=830:756:385:65,scale=300:-1:flags=area,tile=4x$(((count + 3) / 4))"
}

# The computer's replies are its own, so the moves typed here are legal after almost any.
demo() {
	turn() { printf 'Type "%s" Sleep 300ms Enter Sleep %s\n' "$1" "${2:-1800ms}"; }
	game() { printf 'Hide\nCtrl+C\nSleep 500ms\nType@0ms "errant play %s --seed 1" Enter\nWait+Screen /Your move/\nShow\nSleep 1s\n' "$1"; }
	{
		printf '%s\n' 'Type "errant" Enter' 'Wait+Screen /Settings/' Show 'Sleep 2s'
		game ghostrider
		turn e3 && turn Gf3 && turn d3 && turn Gc3 2500ms
		game knightmate
		turn e3 && turn d3 2500ms
		game peaceful
		turn Nf3 900ms && turn e3 && turn Nc3 900ms && turn d4 2500ms
	} | record 1160 772
	shrink recording.gif demo.gif
}

stills() {
	still peaceful forest '1. Nf3,e4 Nc6,e5 2. Nc3,Bc4 Nf6,Bc5 3. Nd5,O-O Nd4,d6 4. Ng5,d3 Ng4,O-O' 'Type "Nf4" Enter'
	still knightmate walnut '1. e4 e5 2. d4 exd4 3. Qxd4 d6 4. Bc4 Qf6 5. Qd3 Be6 6. f4 c6' 'Up 2 Left 2 Enter Up Right'
	still ghostrider ocean '1. e4 e5 2. Gf3 Gc6 3. d4 exd4 4. Gxd4 Gf6 5. Gc3 d6' 'Up 2 Left 1'
}

# With no arguments, it makes them all.
for part in ${*:-stills themes demo}; do "$part"; done
