# A weekly run of plan.yaml that fails on a regression. Copy it to .github/workflows/.
# Set the repository variable MEMDRILL_SOURCE to where pip finds memdrill: a path in this
# repository, or a git+https:// URL. Give each of the plan's variables as a secret. For an MCP
# server, name the extra ("memdrill[mcp] @ git+https://..."), and add a step that installs the server.
name: Weekly memory drill

on:
  schedule:
    # Daily, so that a parked run goes on, and the cache is used before it expires.
    - cron: "17 4 * * *"
  workflow_dispatch:

permissions:
  contents: read

# Two runs on one account would spoil each other.
concurrency: memdrill

jobs:
  drill:
    runs-on: ubuntu-latest
    env:
      MEMDRILL_STATE_DIR: memdrill-state
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        env:
          MEMDRILL_SOURCE: ${{ vars.MEMDRILL_SOURCE }}
        run: |
          python -m pip install "$MEMDRILL_SOURCE"
          python -m playwright install --with-deps chromium
      # The earlier runs, the stores of a parked run's MCP servers, and the facts that the accounts
      # have been taught. No sign-in is cached, but a store holds the plan's `server.files`.
      - uses: actions/cache/restore@v5
        with:
          path: |
            runs
            memdrill-state/stores
            memdrill-state/accounts/*.json
            !memdrill-state/accounts/*.sign-in.json
          key: memdrill-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: memdrill-
      - name: Drill
        env:
          DRILL_EMAIL: ${{ secrets.DRILL_EMAIL }}
          DRILL_PASSWORD: ${{ secrets.DRILL_PASSWORD }}
        # With `exec`, a cancelled job signals memdrill itself, which then puts the switches back.
        run: >-
          exec memdrill schedule plan.yaml --every 7d --keep-screenshots 4 --fail-on regression
          --junit memdrill.xml --summary "$GITHUB_STEP_SUMMARY"
      - uses: actions/cache/save@v5
        if: always()
        with:
          path: |
            runs
            memdrill-state/stores
            memdrill-state/accounts/*.json
            !memdrill-state/accounts/*.sign-in.json
          key: memdrill-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v6
        if: always() && hashFiles('memdrill.xml') != ''
        with:
          name: runs
          path: |
            runs/**/*report.html
            runs/**/scores.csv
            memdrill.xml
