version: 2
services:
  search-240/invoices:
    state: degraded
    cause: requests-failing
