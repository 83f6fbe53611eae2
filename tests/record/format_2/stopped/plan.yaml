repeats: 1
interval: 0s
seed: 0
products:
  - name: notebook
    plugin: notebook
    driver: sandbox
    control: yes
