package rules

// ParseFEN is [ReadFEN] without the warnings, until its last callers have moved.
func ParseFEN(variant Variant, fen string) (Setup, error) {
	setup, _, err := ReadFEN(variant, fen)
	return setup, err
}
