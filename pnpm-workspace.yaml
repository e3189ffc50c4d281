packages:
  - packages/*
  - apps/*
  - tests
engineStrict: true
updateNotifier: false
allowBuilds:
  esbuild: false
overrides:
  # A later one needs Node 22.
  knip>strip-json-comments: 5.0.3
