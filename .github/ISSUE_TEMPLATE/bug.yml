name: Bug
description: teabot did something wrong. For a security fault, see SECURITY.md instead.
body:
  - type: textarea
    id: what
    attributes:
      label: What happened?
      description: What was typed or pressed, what teabot did, and what you expected.
    validations:
      required: true
  - type: dropdown
    id: where
    attributes:
      label: Where?
      options: [Slack, Discord, The console, "Installing or hosting"]
    validations:
      required: true
  - type: textarea
    id: doctor
    attributes:
      label: The report from teabot doctor
      description: >-
        Run `teabot doctor`, or `scripts/run doctor` in a checkout. If someone else hosts the bot,
        ask them for it. The report holds no token, but it can name your workspace and folders, so
        read it first. For trouble with posting, add `--live CHANNEL`. Never paste your `.env`.
      render: text
