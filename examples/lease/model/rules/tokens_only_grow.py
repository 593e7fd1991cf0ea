"""Neither the server's token nor the store's fence ever goes back."""


def scope_(w, action, nw, ctx):
    return None


def assert_(w, action, nw, ctx):
    return nw.lock.token >= w.lock.token and nw.fence >= w.fence
