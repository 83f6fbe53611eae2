# One machine for each of plans/*.yaml, then one report of them all. Copy it to .github/workflows/.
# Set the repository variable MEMDRILL_SOURCE to where pip finds memdrill: a path in this
# repository, or a git+https:// URL. Give each of the plans' variables as a secret.
name: Memory drill, side by side

on:
  workflow_dispatch:

permissions:
  contents: read

# Two runs on one account would spoil each other.
concurrency: memdrill

jobs:
  drill:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        plan: [staging, production]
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
      - name: Drill
        env:
          PLAN: ${{ matrix.plan }}
          DRILL_EMAIL: ${{ secrets.DRILL_EMAIL }}
          DRILL_PASSWORD: ${{ secrets.DRILL_PASSWORD }}
        # With `exec`, a cancelled job signals memdrill itself, which then puts the switches back.
        run: exec memdrill run "plans/$PLAN.yaml" --fail-on deletion,disable,untested:deletion
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: run-${{ matrix.plan }}
          # The record holds replies whole, so anyone who can download this can read them.
          path: |
            runs
            !runs/**/private.html

  report:
    needs: drill
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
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
      - uses: actions/download-artifact@v7
        with:
          pattern: run-*
          merge-multiple: true
          path: runs
      - name: Merge
        run: |
          memdrill report runs/*/ --out site/
          memdrill report runs/*/ --out report.md
          cat report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        with:
          name: report
          path: site
