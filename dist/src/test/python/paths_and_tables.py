"""Writes and reads a path and a table, and prints what it finds."""

import os

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
print("connect:", "connect" in type(spark).__module__)

rows = spark.range(1000).selectExpr("id", "array(string(id)) AS tags", "int(id % 3) AS part")
path = os.path.abspath("orders")
rows.write.format("pixels").option("pixels.compression", "zstd").partitionBy("part").save(path)
stored = spark.read.format("pixels").load(path)
print("path:", *stored.selectExpr("count(*)", "sum(int(tags[0]))").first())

stored.where("id < 500").write.format("pixels").partitionBy("part").saveAsTable("orders")
spark.sql(f"INSERT INTO orders SELECT * FROM pixels.`{path}` WHERE id >= 500")
print("table:", *spark.sql("SELECT count(*), sum(id) FROM orders WHERE part = 0").first())

plan = spark.sql("EXPLAIN SELECT tags FROM orders WHERE id > 7").first()[0]
print("pushed:", "id > 7" in plan.split("PushedFilters")[1])
