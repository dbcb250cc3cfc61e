"""Make a counter. Write it in MicroPython here, or build it in MakeCode and hand in the hex.

1. Show 0 at the start. You may show each number or scroll it.
2. B adds one, and A takes one off.
3. The count never goes below 0 or above 9.
4. A shake takes it back to 0.

Run the tests to see how you are doing. Start with the first one that fails.

Controls: B counts up, A counts down, and a shake gives 0.
"""

from cases import try_cases
from microbit import Image, display, sleep


def next_count(count: int, event: str) -> int:
    """The event is "A", "B" or "shake". What should the count be after it?"""
    return count


try_cases(next_count)  # In the Python Editor, look in the serial window.
count = 0
while True:
    # Ask about the buttons here, use next_count, and show the count in place of the picture.
    display.show(Image.ASLEEP)
    sleep(20)
