"""Hand-assembled programs, for the places where we lean on how Unicorn behaves."""

import struct

import pytest

from bitarcade.board.emulator.clock import COUNTED
from bitarcade.board.emulator.cpu import HANDLER_RETURN, PC, SP, Cpu, Fault
from bitarcade.board.emulator.memory import RAM

START, HANDLER, STACK = 0x100, 0x200, RAM + 0x800
WFI, ADD_1_TO_R3, BRANCH_TO_NEXT, BX_LR = 0xBF30, 0x3301, 0xE7FF, 0x4770
STORE_R1_AT_R0, LOAD_R1_FROM_R0 = 0x6001, 0x6801


def loaded(rig, *code, handler=(), cortex_m4=True):
    rig.memory.load(
        {
            0: struct.pack("<II", STACK, START | 1),
            START: struct.pack(f"<{len(code)}H", *code),
            HANDLER: struct.pack(f"<{len(handler)}H", *handler),
        }
    )
    cpu = Cpu(rig.memory, cortex_m4=cortex_m4)
    cpu.on_supervisor_call(print)
    cpu.reset(0)
    return cpu


def test_instructions_are_counted_up_to_a_wfi(rig):
    cpu = loaded(rig, *[ADD_1_TO_R3] * 7, WFI)
    cpu.run(3)
    assert cpu.register(3) == 3
    cpu.run(100)
    assert (cpu.register(3), cpu.meter[COUNTED]) == (7, 5)


def test_a_handler_borrows_the_stack_and_leaves_the_registers_alone(rig):
    cpu = loaded(rig, ADD_1_TO_R3, WFI, handler=[ADD_1_TO_R3, BX_LR])
    cpu.run(1)
    cpu.enter(16, HANDLER)
    cpu.run(100)
    assert (cpu.state[PC], cpu.state[SP], cpu.register(3)) == (HANDLER_RETURN + 2, STACK - 32, 2)
    cpu.leave()
    assert (cpu.state[PC], cpu.state[SP], cpu.register(3)) == (START + 2, STACK, 1)


@pytest.mark.parametrize("address", [0x800, RAM], ids=["flash", "first use of a page of RAM"])
def test_a_store_inside_an_it_block_does_not_upset_the_code_after_it(rig, address):
    compare_r0_with_itself, if_equal_then_then_else = 0x4280, 0xBF06
    block = [if_equal_then_then_else, STORE_R1_AT_R0, ADD_1_TO_R3, ADD_1_TO_R3]
    cpu = loaded(rig, compare_r0_with_itself, *block, BRANCH_TO_NEXT, *[ADD_1_TO_R3] * 4, WFI)
    cpu.on_flash_write(lambda address, data: None)
    cpu.set_register(0, address)
    cpu.run(100)
    assert cpu.register(3) == 5
    assert rig.memory.read(0x800, 4) == b"\xff" * 4


def test_only_the_cortex_m0_faults_on_an_unaligned_load(rig):
    m4, m0 = (loaded(rig, LOAD_R1_FROM_R0, WFI, cortex_m4=m4) for m4 in (True, False))
    for cpu in (m4, m0):
        cpu.set_register(0, RAM + 1)
    m4.run(10)
    with pytest.raises(Fault, match="not lined up"):
        m0.run(10)


def test_an_exception_in_a_peripheral_comes_out_of_run(rig):
    cpu = loaded(rig, LOAD_R1_FROM_R0, WFI)
    cpu.map_registers(0x4000_0000, 1024, {0: lambda: 1 // 0}, {})
    cpu.set_register(0, 0x4000_0000)
    with pytest.raises(ZeroDivisionError):
        cpu.run(10)
