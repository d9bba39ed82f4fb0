package rules

var orthodox = Description{
	Name:    "chess",
	Title:   "Orthodox Chess",
	Goal:    "The usual game, with the usual knights.",
	Aliases: []string{"standard", "normal", "orthodox", "fromposition"},
	minor:   Knight,
	royal:   King,
}
