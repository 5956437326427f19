# Checks the features and runs the specs. Faults and warnings show at their lines in a pull request.
name: Lyrebird

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          # The cache goes by a go.sum, which a project of Lua does not have.
          cache: false
      - name: Install the runner
        id: install
        run: go install github.com/lyrebird/lyrebird/cmd/runner@latest
      - name: Check the features
        run: runner check --github
      - name: Run the specs
        # They run even if the check found a fault.
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: runner test --github
