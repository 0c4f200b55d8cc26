from mssolve.render.lost import post_mortem as post_mortem
