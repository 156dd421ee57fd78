version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - gocyclo
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      # Printing to a person's terminal, and closing what was only read, have no remedy.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (*database/sql.Rows).Close
    gocyclo:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # Refusals are errors whose text is shown to players, and may start with a name.
      checks: [all, -ST1005]

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [github.com/universe/universe]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
