version: 2
services:
  auth-416/importer:
    state: failed
    cause: model-download-failed
    revision: importer-predictor-00001
    surface: 'Revision "importer-predictor-00001" failed with message: The model cannot be downloaded from http://store.models.svc.cluster.local/model.joblib: Storage initialization failed: HTTP request to ''http://store.models.svc.cluster.local/model.joblib'' failed with status code 502.'
  auth-416/importer-predictor:
    state: failed
    cause: model-download-failed
    revision: importer-predictor-00001
    surface: 'Revision "importer-predictor-00001" failed with message: The model cannot be downloaded from http://store.models.svc.cluster.local/model.joblib: Storage initialization failed: HTTP request to ''http://store.models.svc.cluster.local/model.joblib'' failed with status code 502.'
