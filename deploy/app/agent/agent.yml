# The app that compose.yaml serves unless APP names another. A container's server needs `auth`.
auth:
  keys:
    - { key: $ENV.YAO_KEY, user_id: me }
