import pandas as pd


def as_markdown(table):
    def cell(value):
        return "" if pd.isna(value) else value if isinstance(value, str) else f"{value:z,g}"

    rows = [[table.index.name, *table.columns], ["---", *["--:"] * len(table.columns)]]
    rows += [[cell(value) for value in row] for row in table.itertuples()]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
