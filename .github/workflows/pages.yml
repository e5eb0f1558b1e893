# Builds the app that runs in a browser, and publishes it to GitHub Pages.
#
# Before the first run, in the repository's settings:
# - under Pages, set the source to "GitHub Actions";
# - under Environments, let your release tags deploy to "github-pages". At first only the default branch may.
name: Publish the app

on:
  workflow_dispatch:
  release:
    types: [released] # Not a pre-release, since everyone who has the app gets what is published.

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: pip install .
      - run: winegraph app --out site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  # A job of its own, so that nothing which the build installs runs with the right to publish.
  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
