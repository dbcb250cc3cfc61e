print(333)
