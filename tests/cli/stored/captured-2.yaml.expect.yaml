version: 2
services:
  search-352/notifier:
    state: degraded
    cause: requests-failing
    revision: notifier-00002
