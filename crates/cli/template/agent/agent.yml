# yaml-language-server: $schema=../schemas/agent.schema.json

system:
  # The model of each assistant that names none. See .env.example.
  default: $ENV.MODEL

# Without `auth`, only this machine is served.
# auth:
#   keys:
#     - { key: $ENV.MY_KEY, user_id: me }
