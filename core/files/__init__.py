"""Reading and writing: board files, boards kept in other forms, and tables."""
