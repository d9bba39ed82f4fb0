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
    # Imports point one way. Each room lists all of errant that it may import,
    # and docs/architecture.md gives the reasons.
    depguard:
      rules:
        sys:
          files: ["**/internal/sys/**", "!$test"]
          list-mode: lax
          allow: [errant/internal/sys/]
          deny: &above [{ pkg: errant/, desc: "imports point down: see docs/architecture.md" }]
        game and rules:
          files: ["${config-path}/rules/**", "**/internal/game/**", "!$test"]
          allow: [$gostd, errant/internal/game/]
          deny: [{ pkg: os, desc: the rules do no I/O }, { pkg: net, desc: the rules do no I/O }]
        proof:
          files: ["**/internal/proof/**", "!$test"]
          allow: [$gostd, errant/internal/game/, errant/rules, errant/internal/proof/, errant/rules/text]
        saves and themes:
          files: ["${config-path}/saves/**", "${config-path}/themes/**", "!$test"]
          list-mode: lax
          allow: [errant/internal/sys/, errant/internal/game/, errant/rules, errant/saves/]
          deny: *above
        ai:
          files: ["${config-path}/ai/**", "!$test"]
          list-mode: lax
          allow: [errant/internal/sys/, errant/internal/game/, errant/rules, errant/internal/proof/, errant/ai]
          deny: *above
        puzzles:
          files: ["${config-path}/puzzles/**", "!$test"]
          list-mode: lax
          allow: [errant/internal/sys/, errant/internal/game/, errant/rules, errant/internal/proof/, errant/ai, errant/saves, errant/puzzles]
          deny: *above
        play:
          files: ["${config-path}/internal/play/**", "!$test"]
          deny:
            - { pkg: errant/internal/front, desc: play knows no front end }
            - { pkg: errant/tui, desc: play knows no front end }
            - { pkg: github.com/charmbracelet/bubble, desc: play knows no terminal }
            - { pkg: github.com/charmbracelet/lipgloss, desc: play knows no terminal }
        screens and plain mode:
          files: ["**/tui/internal/**", "**/internal/front/plain/**", "!$test"]
          deny:
            - { pkg: errant/play/table, desc: a front end sits at a table through a session }
            - { pkg: errant/internal/proof, desc: a front end decides nothing }
            - { pkg: errant/rules/board, desc: a front end sees views }
            - { pkg: errant/rules/ghost, desc: a front end sees views }
        widgets:
          files: ["**/tui/internal/ui/**", "**/tui/internal/widget/**", "!$test"]
          deny: [{ pkg: errant/tui/screen, desc: screens are reached by routes }]
        product:
          files: ["!$test", "!**/internal/testkit/**", "!**/uitest/**", "**"]
          deny: [{ pkg: errant/internal/testkit, desc: only tests use the test kit }]
    # These apply to screens and plain mode: see the exclusions.
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^rules\.(Chess|Peaceful|PeacefulEvent|Knightmate|Ghostrider)$
          msg: a front end names no variant; read its description
        - pattern: ^rules\.Variant\.Hidden$
          msg: ask the view or the session for what is meant
        - pattern: ^(rules\.(Game|NewGame|Truth|AllSeeing)|saves\.(Record|NewRecord|Read|ReadFile|File|Store|Tree|Node)|table\.(Table|Seat))(\.|$)
          msg: this holds every secret; a front end gets views from internal/play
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
        path-except: ^(tui/internal|internal/plain)/
      - linters: [forbidigo]
        path: _test\.go$

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
