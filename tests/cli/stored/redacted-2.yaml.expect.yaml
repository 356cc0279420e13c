version: 2
services:
  ml-108/petals:
    state: failed
    cause: model-download-failed
    revision: petals-predictor-00001
    surface: 'Revision "petals-predictor-00001" failed with message: The model cannot be downloaded from gs://larch-samples/petals: RuntimeError: Failed to fetch model. No model found in gs://larch-samples/petals.'
  ml-108/petals-predictor:
    state: failed
    cause: model-download-failed
    revision: petals-predictor-00001
    surface: 'Revision "petals-predictor-00001" failed with message: The model cannot be downloaded from gs://larch-samples/petals: RuntimeError: Failed to fetch model. No model found in gs://larch-samples/petals.'
  search-444/app.search-444.example.org:
    state: failed
    cause: domain-not-ready
  search-444/ledger:
    state: healthy
  search-774/notifier:
    state: degraded
    cause: container-crashed
    revision: notifier-00002
    surface: 'Revision "notifier-00002" failed with message: Container "user-container" failed with exit code 1: error: cannot reach the order database.'
