"""Fictional entries in the layouts that OFAC and the UN publish."""

_UNUSED = "-0- ," * 7
SDN = (
    f'11,"TARNOVEK ULDRIN, Casimir","individual","SDGT",{_UNUSED}'
    "\"DOB 1970; a.k.a. 'ABU-'ORRIN'; a.k.a. 'GRELLO'.\"\r\n"
    f'12,"VELMORA SHIPPING CO., LTD.",-0- ,"SDGT",{_UNUSED}-0- \r\n\x1a'
)
ALT = '11,1,"aka","DRAVENKO, Kasimir",-0- \r\n99,2,"fka","ORPHAN ALIAS",-0- \r\n\x1a'
ADD = '11,5,-0- ,"Harbour Town","Nowhere",-0- \r\n\x1a'
COMMENTS = '11,"ed To: SOMEONE ELSE."\r\n\x1a'

UN = """<?xml version="1.0" encoding="UTF-8"?>
<CONSOLIDATED_LIST dateGenerated="2026-02-27T00:00:09.554Z">
<INDIVIDUALS><INDIVIDUAL>
  <DATAID>701</DATAID><REFERENCE_NUMBER>XXi.001</REFERENCE_NUMBER>
  <FIRST_NAME>OSVRIK</FIRST_NAME><SECOND_NAME>BELDANOV</SECOND_NAME><THIRD_NAME>na</THIRD_NAME>
  <NAME_ORIGINAL_SCRIPT>أوسفريك بلدانوف</NAME_ORIGINAL_SCRIPT>
  <INDIVIDUAL_ALIAS><QUALITY/><ALIAS_NAME/></INDIVIDUAL_ALIAS>
  <INDIVIDUAL_ALIAS>
    <QUALITY>Good</QUALITY><ALIAS_NAME>Harn Welkiss; Ferro Quandt (birth name)</ALIAS_NAME>
  </INDIVIDUAL_ALIAS>
  <INDIVIDUAL_ALIAS><QUALITY>Low</QUALITY><ALIAS_NAME>Uncle Marrow</ALIAS_NAME></INDIVIDUAL_ALIAS>
</INDIVIDUAL></INDIVIDUALS>
<ENTITIES><ENTITY>
  <DATAID>702</DATAID><FIRST_NAME>NORTHERN ULTHERRA FRONT (NUF)</FIRST_NAME>
</ENTITY></ENTITIES>
</CONSOLIDATED_LIST>
"""


def saved(folder, *contents):
    """Under names that say nothing of what they hold."""
    paths = [folder / f"list{number}" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return paths
