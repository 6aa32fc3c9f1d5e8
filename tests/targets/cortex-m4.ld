/* QEMU's mps2-an386 board. */
ENTRY(entry)
_stack_bottom = 0x20000000;
_stack_top = 0x20400000;

SECTIONS {
  . = 0;
  .text : { KEEP(*(.boot)) *(.text* .rodata*) }
  _flash_end = .;
  .data : { *(.data* .bss*) }
  /DISCARD/ : { *(.ARM.exidx*) }
}

ASSERT(SIZEOF(.data) == 0, "nothing sets up mutable statics, and the RAM figure counts only the stack")
