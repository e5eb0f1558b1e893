"""Stand-ins for the published catalogues of bottles: their headings and ways of writing, with invented rows."""

import io

import openpyxl


def _workbook(*lines):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for line in lines:
        book.active.append(line.split("|"))
    book.save(data)
    return data.getvalue()


_DECANTER = (
    ";Title;Producer;Brand;Vintage;Wine Type;Colour;Country;Region;Appellation;Sweetness;Alcohol;Body;Oak;Grapes\n"
)
_FIZZ = "0;Orsk, Brut Rosé;Orsk;;;Sparkling;Rosé;;;;Brut;12.50%;Light;;['Merlot']\n"
_TEXTS = {
    "alko_2019-wine_data_all.csv": ",ACIDS,ALCOHOL,CATEGORY,COUNTRY,GRAPE,NAME,PRODUCER,REGION1,REGION2,SUGAR,ICONS\n"
    '0,6.7 g/l,11.5%,White wine,Germany,Riesling,Skarn,Orsk,Mosel,,3.0 g/l,"seafood,lean fish"\n'
    "1,,42.0%,Whisky,,,Peat,Orsk,,,,\n",
    "bc_liquor-2021-skus.csv": ",alcoholPercentage,category,class,countryName,name,productType,region,sweetness\n"
    "0,0.07,Wine,Italy Sparkling Wine,Italy,ASTI - ORSK,Sparkling Wine,Piedmont,08\n1,0.05,Beer,Red Ale,,ORSK ALE,,,\n",
    "decanter-wine_data_argentina.csv": f"{_DECANTER}{_FIZZ}"
    "1;Orsk, Mendoza 2019;Orsk;;2019;Still;Red;Argentina;Mendoza;;Dry;14.00%;Full;Oaked;['100% Malbec']\n",
    **{f"decanter-wine_data_{country}.csv": _DECANTER + _FIZZ for country in ("france", "italy", "spain")},
    "systembolaget-systembolaget_raw.csv": "nameBold,nameThin,producer,year,alcoholPercentage,country,region,district,"
    "type,tasteSweetness,tasteFruitAcid,tasteBody,tasteRoughness,grapes\n"
    "Skarn,,Orsk,2019,13.5,Chile,,,Rött vin,0.0%,75.0%,66.66666666666666%,50.0%,Merlot---Syrah\n",
    "systembolaget_2026-master_wines.csv": "Namn,Producent,Ursprung,Druvor,Argang\nSkarn,Orsk,Chile,Merlot,2024\n",
    "vinissimus-cleaned_wine_data.csv": "wine,year,winery,type_wine,grapes,region,region_gi,alcohol_content\n"
    "Skarn,2021,Orsk,White,\"['Viura', 'Malvasía']\",,Rioja,12.5\n",
    "vivino-wine_catalog.csv": ",winery,wine,wine_category,vintage,region,country\n"
    "0,Orsk,Tawny N.V.,Fortified,N.V.,Porto,Portugal\n",
    "wine_com_br-all_wines.csv": "Nome,tipo,origem,Vinícola,Teor Alcoólico,Safra,Classificação,Potencial de guarda,"
    'Harmonização\nSkarn,Rosé,Itália-Puglia,Orsk,13.00% ABV,2018,Seco,4 anos,"Ostras, paella"\n'
    "No details,,,Orsk,,,,,\n",
    "wine_com_br_scrapy-all_wines.csv": "titulo,tipo,uvas,pais,regiao,vinicola,teor_alcoolico,classificacao,"
    "potencial_guarda\nSkarn,Tinto,Merlot,França,Pomerol,Orsk,14.50% ABV,Seco,25 anos\n",
}
# These files are fetched for their pairings too.
_TEXTS["alko_pairings-wine_data_all.csv"] = _TEXTS["alko_2019-wine_data_all.csv"]
_TEXTS["wine_com_br_pairings-all_wines.csv"] = _TEXTS["wine_com_br-all_wines.csv"]
BOTTLES = {name: text.encode() for name, text in _TEXTS.items()} | {
    "alko_2025-alkon-hinnasto-tekstitiedostona.xlsx": _workbook(
        "Hinnasto",
        "Nimi|Valmistaja|Tyyppi|Valmistusmaa|Alue|Vuosikerta|Etikettimerkintöjä|Rypäleet|"
        "Alkoholi-%|Hapot g/l|Sokeri g/l",
        "Skarn 2022|Orsk|punaviinit|Chile||2022||Syrah|13.5|5,2|0",
        "Peat|Orsk|viskit||||||40||",
    )
}
