"""Two teams play whole turns on a table. The dice tests are those of the package above."""
