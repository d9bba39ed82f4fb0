version: 2
project_name: errant

before:
  hooks:
    - .ci/notices
    - go build -ldflags "-X errant/internal/cli.release={{ .Version }}" -o build/errant .
    - sh -c 'build/errant man | gzip -9n > build/errant.6.gz'
    - sh -c 'for shell in bash zsh fish powershell; do build/errant completion $shell > build/errant.$shell; done'

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X errant/internal/cli.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    files:
      - README.md
      - { src: build/NOTICES.txt, dst: NOTICES.txt }
      - docs
      - { src: packaging/errant.service, dst: systemd/errant.service }
      - { src: build/errant.6.gz, dst: man/errant.6.gz }
      - { src: build/errant.bash, dst: completions/errant.bash }
      - { src: build/errant.zsh, dst: completions/_errant }
      - { src: build/errant.fish, dst: completions/errant.fish }
      - { src: build/errant.powershell, dst: completions/errant.ps1 }

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    section: games
    maintainer: The errant authors
    description: |-
      three chess variants for the terminal
      Peaceful Knights, Knightmate and Ghostrider Chess, against the computer,
      at one keyboard or over SSH, with puzzles and game review.
    contents:
      - { src: build/errant.6.gz, dst: /usr/share/man/man6/errant.6.gz }
      - { src: build/errant.bash, dst: /usr/share/bash-completion/completions/errant }
      - { src: build/errant.zsh, dst: /usr/share/zsh/vendor-completions/_errant }
      - { src: build/errant.fish, dst: /usr/share/fish/vendor_completions.d/errant.fish }
      # No script enables it: a host chooses to.
      - { src: packaging/errant.service, dst: /usr/lib/systemd/system/errant.service }
      - { src: build/NOTICES.txt, dst: /usr/share/doc/errant/copyright }
      - { src: README.md, dst: /usr/share/doc/errant/README.md }
      - { src: docs, dst: /usr/share/doc/errant/docs, type: tree }

snapshot:
  version_template: "{{ incpatch .Version }}-dev.{{ .ShortCommit }}"

release:
  disable: true

changelog:
  disable: true
