name: Tidewatch
crawl:
  groups:
    - title: Guide
      match: /guide/
