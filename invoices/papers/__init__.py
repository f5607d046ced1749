"""Between a file's arrival and its review: pictures, papers that are no bills, pairs of files, lessons and trust."""
