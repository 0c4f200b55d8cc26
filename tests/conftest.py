import os

# The tests choose their own width and colour. Merely loading readline exports a width.
os.environ.update(COLUMNS="", FORCE_COLOR="")
# The workers use every core already.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
