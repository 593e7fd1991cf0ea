class Stack:
    def __init__(self):
        self.items = []

    def push(self, x):
        self.items.append(x)


def f(text: str) -> bool:
    stack = Stack()
    for c in text:
        if c == "(":
            stack.push(c)
        elif c == ")":
            try:
                stack.items.pop()
            except IndexError:
                return False
    else:
        return not stack.items
