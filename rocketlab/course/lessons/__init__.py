"""A package for each notebook, which declares its Lesson. `common` is what they share."""
