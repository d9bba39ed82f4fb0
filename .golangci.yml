version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - intrange
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    # Each top-level folder imports only those below it in this order:
    # internal, tui, play, puzzles, ai, saves, themes, rules.
    # docs/dev/architecture.md gives the reasons.
    depguard:
      rules:
        tui:
          files: ["${config-path}/tui/**", "!$test"]
          list-mode: lax
          allow: [errant/tui, errant/play, errant/puzzles, errant/ai, errant/saves, errant/themes, errant/rules]
          deny: &upwards [{ pkg: errant/, desc: "imports point down: see docs/dev/architecture.md" }]
        play:
          files: ["${config-path}/play/**", "!$test"]
          list-mode: lax
          allow: [errant/play, errant/puzzles, errant/ai, errant/saves, errant/themes, errant/rules]
          deny: *upwards
        puzzles:
          files: ["${config-path}/puzzles/**", "!$test"]
          list-mode: lax
          allow: [errant/puzzles, errant/ai, errant/saves, errant/themes, errant/rules]
          deny: *upwards
        ai:
          files: ["${config-path}/ai/**", "!$test"]
          list-mode: lax
          allow: [errant/ai, errant/saves, errant/themes, errant/rules]
          deny: *upwards
        saves:
          files: ["${config-path}/saves/**", "!$test"]
          list-mode: lax
          allow: [errant/saves, errant/themes, errant/rules]
          deny: *upwards
        themes:
          files: ["${config-path}/themes/**", "!$test"]
          list-mode: lax
          allow: [errant/themes, errant/rules]
          deny: *upwards
        rules:
          files: ["${config-path}/rules/**", "!$test"]
          allow: [$gostd, errant/rules]
          deny: [{ pkg: os, desc: the rules do no I/O }, { pkg: net, desc: the rules do no I/O }]
        only front ends know the terminal:
          files: ["!${config-path}/tui/**", "!${config-path}/internal/**", "!$test", "**"]
          deny:
            - { pkg: github.com/charmbracelet/bubble, desc: only front ends know the terminal }
            - { pkg: github.com/charmbracelet/lipgloss, desc: only front ends know the terminal }
        screens and plain mode:
          files:
            - "${config-path}/tui/screen/**"
            - "${config-path}/tui/widget/**"
            - "${config-path}/tui/ui/**"
            - "${config-path}/tui/terminal/**"
            - "${config-path}/internal/plain/**"
            - "!$test"
          deny:
            - { pkg: errant/play/table, desc: a front end reaches a table through a session }
            - { pkg: errant/ai/solver, desc: a front end decides nothing }
            - { pkg: errant/ai/endgame, desc: a front end decides nothing }
            - { pkg: errant/ai/explain, desc: a front end decides nothing }
            - { pkg: errant/ai/search, desc: a front end decides nothing }
            - { pkg: errant/ai/convert, desc: a front end sees views }
            - { pkg: errant/rules/board, desc: a front end sees views }
            - { pkg: errant/rules/ghost, desc: a front end sees views }
        widgets:
          files: ["${config-path}/tui/ui/**", "${config-path}/tui/widget/**", "${config-path}/tui/terminal/**", "!$test"]
          deny: [{ pkg: errant/tui/screen, desc: screens are reached by routes }]
        product:
          files: ["!$test", "!${config-path}/internal/testkit/**", "!${config-path}/internal/tools/**", "!**/uitest/**", "**"]
          deny:
            - { pkg: errant/internal/testkit, desc: only tests use the test kit }
            - { pkg: errant/internal/tools, desc: the tools are not part of the product }
    # These apply to screens and plain mode: see the exclusions.
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^rules\.(Chess|Peaceful|PeacefulEvent|Knightmate|Ghostrider)$
          msg: a front end names no variant; read its description
        - pattern: ^rules\.Variant\.Hidden$
          msg: ask the view or the session for what is meant
        - pattern: ^(rules\.(Game|NewGame|Truth|AllSeeing)|saves\.(Record|NewRecord|Read|ReadFile|File|Store|Tree|Node)|table\.(Table|Seat))(\.|$)
          msg: this holds every secret; a front end gets views from the packages of play
        - pattern: ^(saves\.(AsReferee|ReadAsReferee)|matchup\.Match\.(Open|Postal)|letters\.(Copy|OpenGame))(\.|$)
          msg: this opens a running game; a front end gets views from the packages of play
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      - linters: [forbidigo]
        path-except: ^(tui/(screen|widget|ui|terminal)|internal/plain)/
      - linters: [forbidigo]
        path: _test\.go$

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
