package tui

import (
	"os"
	"strings"
	"testing"

	"errant/themes"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

const lichessStudy = "../saves/testdata/chapters.pgn"

func blackIsAtTheBottom(d *uitest.Driver) bool {
	return strings.Index(d.Text(), "White") < strings.LastIndex(d.Text(), "Black")
}

func TestAStudyFromLichessIsEditedAndExportedWhole(t *testing.T) {
	home := newTestHome(t, themes.Terminal{}, [2]string{})
	d := home.show(ui.OpenFile{Path: lichessStudy})
	d.Wait("Rook play · 3 chapters")
	d.Want("1. Back rank", "2. Ladder", "3. Bridge")
	d.Press("enter")
	d.Want("Rook play: Back rank", "Intro text")
	d.WantNo("[%")
	if blackIsAtTheBottom(d) {
		t.Errorf("the board is turned:\n%s", d.Text())
	}
	d.Type("chapter 2\n")
	if !blackIsAtTheBottom(d) {
		t.Errorf("the board is not turned:\n%s", d.Text())
	}

	d.Click("chapters")
	d.Click("Up")
	d.Click("Rename")
	d.Type(" mate\n")
	d.Paste("[White \"Ann\"]\n\n1. c4 *")
	d.Want("1. Ladder mate", "2. Back rank", "▸ 4. Ann - Black")
	d.Press("up", "delete", "y")
	d.WantNo("Bridge")
	d.Press("esc")
	d.Type("export\n")
	path := t.TempDir() + "/rooks.pgn"
	d.Click("File")
	d.Press("ctrl+u")
	d.Type(path + "\n")
	exported, _ := os.ReadFile(path)
	for _, want := range []string{`[Event "Rook play: Ladder mate"]`, "[%csl Gd4,Ge4]", "[%clk 0:03:00] [%eval 0.2] Centre. [%cal Gg1f3,Rd7d5]", "1. c4"} {
		if !strings.Contains(strings.Join(strings.Fields(string(exported)), " "), want) {
			t.Errorf("no %s in:\n%s", want, exported)
		}
	}

	d.Root.Close()
	d = home.show(ui.Library{})
	d.Wait("Study: Rook play")
	d.Want("3 chapters")
	home.show(ui.OpenFile{Path: lichessStudy}).Wait("1. Ladder mate")
}

func TestABlankStudyIsPractised(t *testing.T) {
	d := newTestHome(t, themes.Terminal{}, [2]string{}).show(ui.Home{})
	d.Click("Games")
	d.Click("New study")
	d.Click("Orthodox")
	d.Type("Repertoire")
	d.Press("down")
	d.Type("Replies")
	d.Press("down", "right", "enter")
	d.Type("e4\nc5\n")
	d.Press("left")
	d.Type("e5\n")
	d.Press("home")
	d.Type("d4\nd5\n")
	d.Click("practise this chapter")
	answer := func(move, reply string) {
		t.Helper()
		d.Type(move + "\n")
		d.Wait(reply)
	}
	d.Wait("Play the chapter's move")
	d.Want("Replies, line 1 of 2")
	answer("e5", "in the chapter too")
	answer("c5", "1 of 2 lines known")
	answer("next", "Play the chapter's move")
	d.Want("line 2 of 2")
	answer("f5", "not the chapter's move")
	answer("d5", "end of the line")
	answer("next", "Play the chapter's move")
	d.Want("line 2 of 2, again")
	answer("d5", "2 of 2 lines known")
	answer("next", "Repertoire: Replies")
}
