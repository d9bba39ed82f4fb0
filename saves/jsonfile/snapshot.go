package jsonfile

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"errant/saves/safefile"
)

// SnapshotsFolder is the name of the folder, beside a [File], that holds its snapshots.
//
// A program that syncs two machines keeps only one of two files with the same name.
// So every change also writes a snapshot, which is a second copy that is named by
// its content. The snapshots of both machines survive a sync, and are merged when
// the file is read. A change deletes the snapshots that it has merged, so there is
// usually just one.
const SnapshotsFolder = "snapshots"

func (f *File[T]) snapshotsDir() string {
	return filepath.Join(filepath.Dir(f.path), SnapshotsFolder)
}

// snapshotPrefix is "record-" for the file "record.json".
func (f *File[T]) snapshotPrefix() string {
	return strings.TrimSuffix(filepath.Base(f.path), ".json") + "-"
}

func (f *File[T]) snapshotPath(content []byte) string {
	hash := sha256.Sum256(content)
	return filepath.Join(f.snapshotsDir(), fmt.Sprintf("%s%x.json", f.snapshotPrefix(), hash[:8]))
}

// mergeSnapshots merges the snapshots into value, which was decoded from content,
// and returns their paths. It skips one that cannot be read, which may be from a
// newer release or still arriving from another machine.
func (f *File[T]) mergeSnapshots(value *T, content []byte) (merged []string) {
	entries, _ := os.ReadDir(f.snapshotsDir()) // there is no folder before the first change
	sameAsFile := f.snapshotPath(content)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), f.snapshotPrefix()) {
			continue
		}
		path := filepath.Join(f.snapshotsDir(), entry.Name())
		if path != sameAsFile {
			snapshot, err := f.format.Read(path)
			if err != nil {
				continue
			}
			f.format.Merge(value, snapshot)
		}
		merged = append(merged, path)
	}
	return merged
}

// replaceSnapshots writes a snapshot of content, and then deletes the older ones
// that it includes. A failure is not reported: the file itself has been saved, and
// the next change tries again.
func (f *File[T]) replaceSnapshots(older []string, content []byte) {
	latest := f.snapshotPath(content)
	if err := safefile.Write(latest, content); err != nil {
		return
	}
	for _, path := range older {
		if path != latest {
			_ = os.Remove(path)
		}
	}
}
