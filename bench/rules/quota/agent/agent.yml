quotas:
  - { per: user, period: day, requests: 1000000000 }
