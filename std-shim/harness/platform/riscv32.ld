/* QEMU's virt board, which loads the whole program into RAM. */
_stack_top = 0x81000000;
_heap_start = 0x81000000;
_heap_end = 0x87000000;

SECTIONS {
  . = 0x80000000;
  .text : { KEEP(*(.boot)) *(.text* .rodata*) }
  /DISCARD/ : { *(.eh_frame) }
}
