"""Spreadsheets in and out: CSV and XLSX as people save them."""
