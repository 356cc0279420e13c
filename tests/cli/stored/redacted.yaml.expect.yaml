version: 1
services:
  feed-234/invoices:
    state: failed
    cause: image-unresolved
    revision: invoices-00001
    surface: 'Revision "invoices-00001" failed with message: Unable to fetch image "registry.example.com/feed-234/invoices:1.1": failed to resolve image to digest: HEAD https://registry.example.com/v2/feed-234/invoices/manifests/1.1: unexpected status code 404 Not Found (HEAD responses have no body, use GET for details).'
