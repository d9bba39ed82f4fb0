// Package nnue scores positions with a small, efficiently updatable neural network
// (NNUE). internal/tools/tune trains it on self-play.
//
// An input is a piece on a square, or a feature such as a threat or a safe check, from one
// side's perspective. Each side's inputs feed a hidden layer, by the same weights. The
// mover's and the opponent's layers are clipped and squared, and their weighted sum is the
// score. All arithmetic is in integers, so every processor gives the same score.
package nnue

import (
	"embed"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io/fs"
	"sync"

	"errant/rules/board"
)

// The network's shape.
const (
	Inputs = pieceInputs + 2*featureCount
	Hidden = 128
	Heads  = 8

	roles       = int(board.RoleCount - board.Pawn)
	pieceInputs = 2 * roles * 64
)

// Quantisation: the integers that stand for 1, and the largest weights. An output weight
// times a hidden unit must fit in 16 bits. So must the sum of any position's hidden weights,
// which a test checks for the built-in networks.
const (
	HiddenScale = 255
	OutputScale = 256
	MaxHidden   = 500
	MaxOutput   = 127
)

// A Layer has a number for each hidden unit.
type Layer [Hidden]int16

// A Network is a set of weights. Its file holds these fields, in little-endian order.
type Network struct {
	Weights [Inputs]Layer
	Biases  Layer
	Heads   [Heads]Head
	// Material is added for each piece, in hundredths of a pawn. So a piece still
	// counts where the lead is larger than any in the training games.
	Material [board.RoleCount]int16
}

// A Head is one output bucket. It turns the hidden layers into a score.
type Head struct {
	Weights [2]Layer // for the mover's half, and the opponent's
	Bias    int32    // in hundredths of a pawn
}

// HeadOf returns which of a network's heads scores p. There is one for each eight
// pieces on the board, and again for the middle of a turn, after its knight step.
func HeadOf(p *board.Position) int {
	head := min((p.Occupied().Count()-1)/8, Heads/2-1)
	if p.Stepped() {
		head += Heads / 2
	}
	return head
}

// MarshalBinary returns the network's file.
func (n *Network) MarshalBinary() ([]byte, error) {
	return binary.Append(nil, binary.LittleEndian, n)
}

// UnmarshalBinary reads a network's file.
func (n *Network) UnmarshalBinary(data []byte) error {
	if size := binary.Size(n); len(data) != size {
		return fmt.Errorf("a network has %d bytes, not %d", size, len(data))
	}
	_, err := binary.Decode(data, binary.LittleEndian, n)
	return err
}

//go:embed networks/*.nnue
var files embed.FS

var trained = map[board.Rules]func() *Network{
	board.Orthodox:   loadOnce("networks/chess.nnue"),
	board.Knightmate: loadOnce("networks/knightmate.nnue"),
	board.Peaceful:   loadOnce("networks/peaceful.nnue"),
}

// loadOnce returns a function that reads a built-in file when it is first called.
func loadOnce(name string) func() *Network {
	return sync.OnceValue(func() *Network {
		n := new(Network)
		data, err := files.ReadFile(name)
		if err == nil {
			err = n.UnmarshalBinary(data)
		}
		if err != nil {
			panic("nnue: " + name + ": " + err.Error())
		}
		return n
	})
}

// Trained returns a game's built-in network, which must not be changed. It is nil
// if this processor would be too slow with it.
func Trained(rules board.Rules) *Network {
	if !vectorised {
		return nil
	}
	return trained[rules]()
}

// Checksum is that of the built-in networks' files, or 0 if this processor does not use them.
var Checksum = sync.OnceValue(func() (sum uint32) {
	if !vectorised {
		return 0
	}
	paths, _ := fs.Glob(files, "networks/*") // It fails only for a bad pattern.
	for _, path := range paths {
		data, _ := files.ReadFile(path) // An embedded file can always be read.
		sum = crc32.Update(sum, crc32.IEEETable, data)
	}
	return sum
})
