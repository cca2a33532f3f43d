# Put the tokens in .env, then: docker compose up --detach --build
services:
  teabot:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the data stays in the volume.
      TEABOT_DATA: /data
      SLACK_HTTP_HOST: 0.0.0.0
      TEABOT_HEALTH_PORT: "9100"
    volumes:
      - data:/data
    # For Slack over HTTP, behind your HTTPS proxy:
    # ports: ["127.0.0.1:3000:3000"]
    restart: unless-stopped
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      options: {max-size: 10m, max-file: "3"}

volumes:
  data:
    # The one that `docker run -v teabot:/data` uses.
    name: teabot
