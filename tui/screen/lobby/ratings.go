package lobby

import (
	"fmt"

	"errant/play/club"
	"errant/tui/ui"
	"errant/tui/widget/help"
)

func (l *lobby) showRatings() {
	const title = "Ratings and scores"
	rankings, err := l.guest.Ratings()
	if err != nil {
		l.env.Tell(title, ui.Sentence(err.Error()))
		return
	}
	help.Show(l.env, title, func(styles *ui.Styles, width int) (lines []string) {
		if len(rankings) == 0 {
			return ui.Styled(styles.Muted, ui.Wrap(club.NoRatings, width))
		}
		width = min(width, columnWidth+8)
		for _, ranking := range rankings {
			lines = append(lines, styles.Bold.Render(ranking.Title))
			for _, row := range ranking.Rows {
				style := styles.Plain
				figures := fmt.Sprintf("%s  %-26s", row.Rating, row.Score)
				if row.Own {
					style = styles.Accent
				}
				if width < columnWidth {
					figures = fmt.Sprintf("%s +%d =%d -%d", row.Rating, row.Score.Won, row.Score.Drawn, row.Score.Lost)
				}
				name := ui.Clip(fmt.Sprintf("%3s %s", row.Rank, row.Name), width-ui.Width(figures)-1)
				lines = append(lines, style.Render(ui.Spread(name, figures, width)))
			}
			lines = append(lines, "")
		}
		return lines
	})
}
