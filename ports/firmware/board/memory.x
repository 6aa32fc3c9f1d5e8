/* The board has megabytes. These sizes are the budget, so a program that outgrows its flash does not link. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 224K
  RAM   : ORIGIN = 0x20000000, LENGTH = 32K
}
