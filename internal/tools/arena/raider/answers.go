package raider

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"errant/rules"
)

// Answers are the actions that defenders have chosen. A defender cannot tell one ghost
// move from another, so one answer serves all the plans that have sounded the same so far.
// They may be kept in a file, so that a long run can be made in parts.
type Answers struct {
	byKey map[string]string
	file  io.Writer // nil if they are not saved
}

// A savedAnswer is a line of JSON in the file.
type savedAnswer struct {
	Key    string `json:"key"`
	Action string `json:"action"`
}

// NewAnswers returns answers that are not saved.
func NewAnswers() *Answers { return &Answers{byKey: map[string]string{}} }

// OpenAnswers reads the answers in a file, and appends new ones to it.
func OpenAnswers(file io.ReadWriter) (*Answers, error) {
	answers := NewAnswers()
	answers.file = file
	decoder := json.NewDecoder(file)
	for {
		var saved savedAnswer
		err := decoder.Decode(&saved)
		if errors.Is(err, io.EOF) {
			return answers, nil
		}
		if err != nil {
			return nil, err
		}
		answers.byKey[saved.Key] = saved.Action
	}
}

func (a *Answers) add(key, action string) error {
	a.byKey[key] = action
	if a.file == nil {
		return nil
	}
	return json.NewEncoder(a.file).Encode(savedAnswer{Key: key, Action: action})
}

// answerKey identifies all that a defender knows when it must act. The label names the
// defender and its seed.
func answerKey(label string, view *rules.View) string {
	hash := sha256.New()
	offer, _ := view.Offer()
	fmt.Fprintln(hash, label, view.Seat(), offer.Text)
	for _, heard := range view.Log() {
		fmt.Fprintln(hash, heard.Kind, heard.Notation(rules.EngineLetters), heard.GhostsTaken, heard.Refusal, heard.GhostCheck)
	}
	const keyBytes = 12
	return hex.EncodeToString(hash.Sum(nil)[:keyBytes])
}
