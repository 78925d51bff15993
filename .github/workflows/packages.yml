name: Packages

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  packages:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build both, and use them on Debian
        run: ci/packages
      - name: Use the amd64 one on Ubuntu 24.04
        run: qemu/test-deb dist/pomelo-assistant_*_amd64.deb noble
      - name: Use it on Ubuntu 26.04
        run: qemu/test-deb dist/pomelo-assistant_*_amd64.deb resolute
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/*.deb
