"""A diagnosis for people to read.

sections        what the report says
blocks          its paragraphs, lists and tables, as text and through templates/ as HTML
report_figures  its figures
web_page        all of it in one file
"""
