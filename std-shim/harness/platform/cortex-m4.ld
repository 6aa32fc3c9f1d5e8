/* QEMU's mps2-an386 board. QEMU loads the statics' first values along with the code. */
ENTRY(entry)
_stack_bottom = 0x20000000;
_stack_top = 0x20400000;
_heap_start = 0x21000000;
_heap_end = 0x22000000;

SECTIONS {
  . = 0;
  .text : { KEEP(*(.boot)) *(.text* .rodata*) }
  _flash_end = .;
  .data : { *(.data* .bss*) }
  /DISCARD/ : { *(.ARM.exidx*) }
}
