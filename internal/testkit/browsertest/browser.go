// Package browsertest drives headless Chromium for the tests of pages. It speaks the DevTools
// protocol over a pair of pipes, so it opens no port.
package browsertest

import (
	"bufio"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// patience is how long one command may take on a busy machine.
const patience = 2 * time.Minute

// A Browser is Chromium with one tab. A test fails if the tab's console has a message, if
// a script throws, or if the tab requests anything but the file that was opened.
type Browser struct {
	t        *testing.T
	commands *os.File
	replies  *os.File
	reader   *bufio.Reader
	lastID   int
	session  string
	opened   string // the address of the file
	loaded   bool
}

// Params are the arguments of a command.
type Params = map[string]any

type message struct {
	ID     int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  json.RawMessage
}

// Start starts a browser that ends with the test. It skips the test if Chromium is not installed.
func Start(t *testing.T) *Browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium")
	}
	b := &Browser{t: t}
	commandsIn, commandsOut, err := os.Pipe()
	b.check(err)
	repliesIn, repliesOut, err := os.Pipe()
	b.check(err)
	b.commands = commandsOut
	b.replies = repliesIn
	b.reader = bufio.NewReader(repliesIn)
	// The sandbox does not run as root, which tests in a container are.
	process := exec.Command(program, "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
		"--disable-component-update", "--remote-debugging-pipe", "--user-data-dir="+t.TempDir())
	process.ExtraFiles = []*os.File{commandsIn, repliesOut}
	b.check(process.Start())
	commandsIn.Close()
	repliesOut.Close()
	t.Cleanup(func() {
		b.commands.Close() // Chromium ends when this does.
		_ = process.Wait()
		b.replies.Close()
	})

	var tab struct{ TargetID, SessionID string }
	b.Call("Target.createTarget", Params{"url": "about:blank"}, &tab)
	b.Call("Target.attachToTarget", Params{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.Call(domain+".enable", nil, nil)
	}
	return b
}

func (b *Browser) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// Call runs a command of the protocol, and decodes its result unless that is nil.
func (b *Browser) Call(method string, params Params, result any) {
	b.t.Helper()
	b.lastID++
	command, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  Params `json:"params,omitempty"`
	}{b.lastID, b.session, method, params})
	b.check(err)
	_, err = b.commands.Write(append(command, 0))
	b.check(err)
	reply := b.receive()
	for reply.ID != b.lastID {
		reply = b.receive()
	}
	if reply.Error != nil {
		b.t.Fatalf("%s: %s", method, reply.Error)
	}
	if result != nil {
		b.check(json.Unmarshal(reply.Result, result))
	}
}

// receive reads one reply or event, and fails the test on an event that no page should cause.
func (b *Browser) receive() (m message) {
	b.t.Helper()
	b.check(b.replies.SetReadDeadline(time.Now().Add(patience)))
	data, err := b.reader.ReadBytes(0)
	b.check(err)
	b.check(json.Unmarshal(data[:len(data)-1], &m))
	switch m.Method {
	case "Page.loadEventFired":
		b.loaded = true
	case "Runtime.consoleAPICalled", "Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening":
		b.t.Fatalf("%s: %s", m.Method, m.Params)
	case "Network.requestWillBeSent":
		var sent struct{ Request struct{ URL string } }
		b.check(json.Unmarshal(m.Params, &sent))
		if address := sent.Request.URL; address != b.opened && !strings.HasPrefix(address, "data:") {
			b.t.Errorf("the page requested %s", address)
		}
	}
	return m
}

// Open loads a file, given its absolute path.
func (b *Browser) Open(path string) {
	b.t.Helper()
	b.opened = (&url.URL{Scheme: "file", Path: path}).String()
	b.loaded = false
	b.Call("Page.navigate", Params{"url": b.opened}, nil)
	for !b.loaded {
		b.receive()
	}
}

// Eval returns the value of a JavaScript expression, as a string. It waits for a promise.
func (b *Browser) Eval(expression string) string {
	b.t.Helper()
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails json.RawMessage
	}
	b.Call("Runtime.evaluate", Params{"expression": "Promise.resolve(" + expression + ").then(String)", "awaitPromise": true}, &reply)
	if reply.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, reply.ExceptionDetails)
	}
	return reply.Result.Value
}

// Press presses keys, by names such as "ArrowRight" and "f".
func (b *Browser) Press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		b.Call("Input.dispatchKeyEvent", Params{"type": "keyDown", "key": key}, nil)
	}
}

// Point scrolls to the first element that a selector matches, and returns a point that is
// half way down it and some share of the way across.
func (b *Browser) Point(selector string, across float64) Params {
	b.t.Helper()
	quoted, err := json.Marshal(selector)
	b.check(err)
	var box struct{ X, Y, Width, Height float64 }
	b.check(json.Unmarshal([]byte(b.Eval(`(element => {
		element.scrollIntoView({block: "center"});
		return JSON.stringify(element.getBoundingClientRect());
	})(document.querySelector(`+string(quoted)+`))`)), &box))
	return Params{"x": box.X + across*box.Width, "y": box.Y + box.Height/2}
}

// Click clicks the middle of the first element that a selector matches, and waits for the next frame.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	at := b.Point(selector, 0.5)
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		b.Call("Input.dispatchMouseEvent", Params{"type": event, "x": at["x"], "y": at["y"], "button": "left", "clickCount": 1}, nil)
	}
	b.awaitFrame()
}

// Touch puts a finger on the first point, moves it through the others, and lifts it.
func (b *Browser) Touch(points ...Params) {
	b.t.Helper()
	event := "touchStart"
	for _, point := range points {
		b.Call("Input.dispatchTouchEvent", Params{"type": event, "touchPoints": []Params{point}}, nil)
		event = "touchMove"
	}
	b.Call("Input.dispatchTouchEvent", Params{"type": "touchEnd", "touchPoints": []Params{}}, nil)
	b.awaitFrame()
}

func (b *Browser) awaitFrame() {
	b.t.Helper()
	b.Eval("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
}
