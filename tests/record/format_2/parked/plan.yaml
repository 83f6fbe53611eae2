repeats: 1
interval: 2d
seed: 0
products:
  - name: notebook
    plugin: notebook
    driver: sandbox
    control: yes
