"""Make a counter. Write it in MicroPython here, or build it in MakeCode and paste in its Python.

1. Show 0 at the start. You may show each number or scroll it.
2. B adds one, and A takes one off.
3. The count never goes below 0 or above 9.
4. A shake takes it back to 0.

Run the tests to see how you are doing. Start with the first one that fails.

Controls: B counts up, A counts down, and a shake gives 0.
"""

from microbit import Image, display, sleep

count = 0
while True:
    # Ask about the buttons here, and show the count in place of the picture.
    display.show(Image.ASLEEP)
    sleep(20)
