# Builds an archive of both programs for each platform. docs/network.md says how to run it.
version: 2
project_name: universe

# The version is $VERSION, or else "development".
snapshot:
  version_template: '{{ envOrDefault "VERSION" "development" }}'

builds:
  - &program
    id: universe
    main: ./cmd/universe
    binary: universe
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=false]
    mod_timestamp: "946684800" # 1 January 2000, like the other files
    ldflags: ["-s -w -X github.com/universe/universe/launch.release={{ .Version }}"]
  - <<: *program
    id: world
    main: ./cmd/world
    binary: world

archives:
  - name_template: 'universe-{{ .Version }}-{{ replace .Os "darwin" "macos" }}-{{ .Arch }}'
    wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    # With a fixed owner and date, the same checkout and the same Go give the same bytes.
    builds_info: { mode: 0755, owner: root, group: root }
    files:
      - src: "README.md"
        info: &document { mode: 0644, owner: root, group: root, mtime: "2000-01-01T00:00:00Z" }
      - { src: "LICENSE", info: *document }
      - { src: "docs/*.md", info: *document }
      - { src: "docs/design/*.md", info: *document }
      - { src: "docs/*.gif", info: *document }
      - { src: "docs/*.png", info: *document }
      - { src: "examples/racket/*.rkt", info: *document }
      - { src: "examples/python/*.py", info: *document }

checksum:
  name_template: SHA256SUMS

# The archives stay in dist/. Nothing is uploaded.
release:
  disable: true
changelog:
  disable: true
