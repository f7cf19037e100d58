name: Checks

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:
    inputs:
      newest:
        description: Use the newest release of each dependency
        type: boolean

permissions:
  contents: read

jobs:
  checks:
    # The weekly run takes the newest releases, to meet library drift before a learner does.
    name: ${{ (github.event_name == 'schedule' || inputs.newest) && 'Newest' || 'Pinned' }} dependencies
    runs-on: ubuntu-latest
    container:
      image: python:${{ (github.event_name == 'schedule' || inputs.newest) && '3' || '3.11' }}-trixie
      options: --init
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run ${{ (github.event_name == 'schedule' || inputs.newest) && '--newest' || '' }}
