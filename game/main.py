print(4444)
